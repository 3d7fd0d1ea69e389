include(${PROJECT_SOURCE_DIR}/cmake/Application.cmake)

# Each folder here is one benchmark, and an ordinary application.
tutti_application(oracle oracle/main.xml)
tutti_application(overheads overheads/main.xml NO_TRAINER)
