# An ordinary CUDA project for clang, with separate compilation. Nothing in it names Heddle.
cmake_minimum_required(VERSION 3.28)
set(CMAKE_CUDA_ARCHITECTURES 80 90 CACHE STRING "The GPUs to build for")
project(scale LANGUAGES CUDA)

add_executable(scale main.cu factor.cu)

# clang links the device code. CUDA_SEPARABLE_COMPILATION would call fatbinary in a way that CUDA 13 refuses.
target_compile_options(scale PRIVATE -fgpu-rdc)
target_link_options(scale PRIVATE --offload-link)
