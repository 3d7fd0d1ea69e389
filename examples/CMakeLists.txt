include(${PROJECT_SOURCE_DIR}/cmake/Application.cmake)

tutti_application(first first/main.xml)
tutti_application(spmv spmv/main.xml)
tutti_application(ode ode/main.xml)
