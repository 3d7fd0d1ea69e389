// How a benchmark with options starts and ends.
#pragma once

#include <CLI/CLI.hpp>
#include <cstdio>

#include "../../examples/spmv/matrix_market.hpp"

/// The exit status: 0 if `run` says that all went well, 1 if not or if it throws, and 2 for a wrong call.
template <class Run>
int parse_and_run(CLI::App& app, int argc, char** argv, const Run& run) {
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    try {
        app.parse(argc, argv);
        return run() ? 0 : 1;
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    } catch (const MatrixMarketError& error) {
        std::fprintf(stderr, "%s\n", error.what());
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s: error: %s\n", app.get_name().c_str(), error.what());
    }
    return 1;
}
