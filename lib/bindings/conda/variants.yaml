c_compiler: [gcc]
c_compiler_version: ["16"]
c_stdlib: [sysroot]
c_stdlib_version: ["2.28"]
# htslib and libBigWig are Bioconda's. With conda-forge here, that channel is enough, and there is no tabix or bigWig.
libraries: [bioconda]
