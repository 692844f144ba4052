# Reads the C headers, for the drop-in's forwarders and for the check of the ABI.
include_guard(GLOBAL)

function(wavefft_read_headers result)
  set(all "")
  foreach(header IN LISTS ARGN)
    file(READ ${header} text)
    string(REGEX REPLACE "/\\*[^*]*\\*+([^/*][^*]*\\*+)*/" "" text "${text}")
    string(REGEX REPLACE "\n#[^\n]*" "" text "${text}")
    string(APPEND all "${text}")
  endforeach()
  # Square brackets would keep CMake from splitting lists.
  string(REGEX REPLACE " ([a-z_]+)\\[\\]" "* \\1" all "${all}")
  string(REGEX REPLACE "[ \n]+" " " all "${all}")
  string(REPLACE "( " "(" all "${all}")
  set(${result} "${all}" PARENT_SCOPE)
endfunction()

# Each as "type name(type name, ...)".
function(wavefft_declared_functions result)
  wavefft_read_headers(text ${ARGN})
  string(REGEX MATCHALL "(ROCFFT_EXPORT|HIPFFT_EXPORT|DLL_PUBLIC) [^;]+" functions "${text}")
  list(TRANSFORM functions REPLACE "^(ROCFFT_EXPORT|HIPFFT_EXPORT|DLL_PUBLIC) " "")
  set(${result} "${functions}" PARENT_SCOPE)
endfunction()

function(wavefft_function_name result declaration)
  string(REGEX MATCH "([A-Za-z0-9_]+)\\(" name "${declaration}")
  set(${result} ${CMAKE_MATCH_1} PARENT_SCOPE)
endfunction()

function(wavefft_declared_enumerators result)
  wavefft_read_headers(text ${ARGN})
  string(REGEX MATCHALL "enum [A-Za-z_]+ {[^}]+}" enums "${text}")
  string(REGEX MATCHALL "[{,] [A-Za-z0-9_]+" enumerators "${enums}")
  list(TRANSFORM enumerators REPLACE "[{,] " "")
  set(${result} "${enumerators}" PARENT_SCOPE)
endfunction()
