# A script: writes OUTPUT, a C++ source that holds the text of every header in SOURCE_DIR/kernels.
file(GLOB_RECURSE headers RELATIVE ${SOURCE_DIR} ${SOURCE_DIR}/kernels/*.h)
set(entries "")
foreach(header IN LISTS headers)
  file(READ ${SOURCE_DIR}/${header} text)
  string(APPEND entries "{\"${header}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"codegen/kernel_headers.h\"
std::vector<wavefft::KernelHeader> wavefft::kernel_headers() { return {
${entries}}; }
")
