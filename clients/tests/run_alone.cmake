# CTest reads this once it has listed the tests of wavefft-tests. These take much of the machine's memory, or
# watch how much of it is in use.
list(FILTER api_tests INCLUDE REGEX "Huge|PowersOfTwo1D|TenThousand")
if(api_tests)
  set_tests_properties(${api_tests} PROPERTIES RUN_SERIAL ON)
endif()
