# A script: writes OUTPUT, a C++ source that holds a digest of every file in SOURCE_DIR.
file(GLOB_RECURSE files ${SOURCE_DIR}/*)
set(digest "")
foreach(path IN LISTS files)
  file(SHA1 ${path} one)
  string(SHA1 digest "${digest}${one}")
endforeach()
file(WRITE ${OUTPUT} "namespace wavefft { extern const char* const source_digest = \"${digest}\"; }\n")
