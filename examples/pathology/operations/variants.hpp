// The variants by their own names, for callers that do without Tutti's choice. Those for the host ask nothing
// of the runtime. Those for CUDA exist only in a build with CUDA; each enqueues on tutti_cuda_stream(), and
// calls tutti_scratch() at most once.
#pragma once

#include "operations.hpp"

namespace pathology {

// Spelt out, since "components.hpp" overloads the interfaces' names.
namespace signature {
using In = const std::uint8_t*;
using Out = std::uint8_t*;
using SiftColours = void(int, In, Out, Out, Out, Out);
using Unmix = void(int, const int*, In, Out);
using ThresholdResidue = void(int, int, int, In, In, Out, Out);
using DropBlood = void(int, In, In, In, Out);
using TakeGradient = void(int, int, In, Out);
using OpenDisk = void(int, int, int, In, Out);
using Reconstruct = void(int, int, In, In, Out);
using SelectRegions = void(int, int, In, In, Out);
using FilterAreas = void(int, int, int, int, In, Out);
using FillHoles = void(int, int, In, Out);
using LabelRegions = void(int, int, In, int*);
using MeasureDistances = void(int, int, In, int*);
using LevelPeaks = void(int, int, int, const int*, std::uint16_t*);
using PartBasins = void(int, int, const std::uint16_t*, Out);
using MeasureShapes = void(int, int, int, const int*, Shape*);
using MeasureTexture = void(int, int, int, const int*, const Shape*, In, float*);
using CollectNuclei = void(int, int, const Shape*, const float*, const float*, Nucleus*);
}  // namespace signature

signature::SiftColours sift_colours_cpu, sift_colours_openmp, sift_colours_cuda;
signature::Unmix unmix_cpu, unmix_openmp, unmix_cuda;
signature::ThresholdResidue threshold_residue_cpu, threshold_residue_openmp, threshold_residue_cuda;
signature::DropBlood drop_blood_cpu, drop_blood_openmp, drop_blood_cuda;
signature::TakeGradient take_gradient_cpu, take_gradient_openmp, take_gradient_cuda;
signature::OpenDisk open_disk_cpu, open_disk_openmp, open_disk_cuda;
signature::Reconstruct reconstruct_cpu, reconstruct_openmp, reconstruct_cuda;
signature::SelectRegions select_regions_cpu, select_regions_openmp, select_regions_cuda;
signature::FilterAreas filter_areas_cpu, filter_areas_openmp, filter_areas_cuda;
signature::FillHoles fill_holes_cpu, fill_holes_openmp, fill_holes_cuda;
signature::LabelRegions label_regions_cpu, label_regions_openmp, label_regions_cuda;
signature::MeasureDistances measure_distances_cpu, measure_distances_openmp, measure_distances_cuda;
signature::LevelPeaks level_peaks_cpu, level_peaks_openmp, level_peaks_cuda;
signature::PartBasins part_basins_cpu, part_basins_openmp, part_basins_cuda;
signature::MeasureShapes measure_shapes_cpu, measure_shapes_openmp, measure_shapes_cuda;
signature::MeasureTexture measure_texture_cpu, measure_texture_openmp, measure_texture_cuda;
signature::CollectNuclei collect_nuclei_cpu, collect_nuclei_openmp, collect_nuclei_cuda;

}  // namespace pathology
