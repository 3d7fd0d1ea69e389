#pragma once

#include <cstdint>
#include <cstdio>
#include <span>

#include "jobs.hpp"

std::string percent(double share);
std::string in_bytes(std::uint64_t bytes);
std::optional<double> least_seconds(std::span<const std::optional<Timing>> timings);

void print_heading(std::FILE* out);
void print_row(std::FILE* out, const Job& job, const Case& one);

/// Every row, and then the means and worst ratios against their targets.
void print_report(const std::vector<Job>& jobs);
