include(${PROJECT_SOURCE_DIR}/cmake/Application.cmake)

# These benchmarks are ordinary applications. The one in compose/ is a script that needs only the tool.
tutti_application(oracle oracle/main.xml SOURCE_FOLDERS ${CMAKE_CURRENT_SOURCE_DIR}/problems)
tutti_application(overheads overheads/main.xml NO_TRAINER)
tutti_application(peers peers/main.xml)
