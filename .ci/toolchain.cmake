# What keeps CI's builds short. As a toolchain file it reaches every one, also pip's and an outside project's,
# so they all find each other's objects in the compiler's cache.
set(CMAKE_PROJECT_wavefft_INCLUDE ${CMAKE_CURRENT_LIST_DIR}/cold-sources.cmake)
set(WAVEFFT_SIMULATOR_COMPILER clang++-15 CACHE STRING "")
