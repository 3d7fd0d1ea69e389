add_library(tutti_device_benchmarks STATIC
    chains.cpp checking.cpp devices.cpp fit.cpp session.cpp streams.cpp
    groups/bus.cpp groups/mathematics.cpp groups/memory.cpp groups/scalability.cpp groups/synchronisation.cpp)
target_link_libraries(tutti_device_benchmarks PUBLIC tutti_measure PRIVATE tutti_drivers ${CMAKE_DL_LIBS})

set(kernels ${CMAKE_CURRENT_SOURCE_DIR}/kernels)
set(preludes ${kernels}/dialect.h ${kernels}/chains.h ${kernels}/streams.h)
set(modules essential mathematics memory synchronisation)

function(_tutti_embed function)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
    set(script ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)
    add_custom_command(OUTPUT ${source} DEPENDS ${script} ${ARGN} VERBATIM
        COMMAND ${CMAKE_COMMAND} -DOUTPUT=${source} -DFUNCTION=${function} "-DFILES=${ARGN}" -P ${script})
    target_sources(tutti_device_benchmarks PRIVATE ${source})
endfunction()

if(TUTTI_HAS_OPENCL)
    list(TRANSFORM modules REPLACE ".+" "${kernels}/\\0.cl" OUTPUT_VARIABLE sources)
    _tutti_embed(opencl_sources ${preludes} ${sources})
    target_sources(tutti_device_benchmarks PRIVATE backends/opencl.cpp)
endif()

if(TUTTI_HAS_CUDA)
    # The driver compiles the PTX for any GPU from Turing on.
    set(flags -std=c++17 -gencode=arch=compute_75,code=compute_75 -Xfatbin=-compress-all)
    if(TUTTI_CUDA_ARCH MATCHES "^sm_([0-9]+[a-z]?)$")
        list(APPEND flags -gencode=arch=compute_${CMAKE_MATCH_1},code=${TUTTI_CUDA_ARCH})
    endif()
    if(CMAKE_CUDA_HOST_COMPILER)
        list(APPEND flags -ccbin=${CMAKE_CUDA_HOST_COMPILER})
    endif()
    if(TUTTI_WERROR)
        list(APPEND flags -Werror=all-warnings)
    endif()
    list(TRANSFORM preludes PREPEND --pre-include= OUTPUT_VARIABLE includes)

    set(binaries "")
    foreach(module IN LISTS modules)
        set(binary ${CMAKE_CURRENT_BINARY_DIR}/${module}.fatbin)
        add_custom_command(OUTPUT ${binary} DEPENDS ${kernels}/${module}.cl ${preludes} VERBATIM
            COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} --fatbin ${flags} ${includes} -x cu ${kernels}/${module}.cl -o ${binary})
        list(APPEND binaries ${binary})
    endforeach()
    _tutti_embed(cuda_binaries ${binaries})
    target_sources(tutti_device_benchmarks PRIVATE backends/cuda.cpp)
endif()
