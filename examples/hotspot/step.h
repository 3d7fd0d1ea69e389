/* One explicit step of heat diffusion on a chip, whose cells are heated by their power and cooled by the air.
 */
#ifndef HOTSPOT_STEP_H
#define HOTSPOT_STEP_H

#ifdef __cplusplus
extern "C" {
#endif

/* Each is a change in kelvins a step: for a kelvin of difference, or for a watt. */
struct Material {
    float to_neighbour;
    float to_air;
    float heating;
    float air_kelvins;
};

#pragma tutti interface out(after[rows][cols]) in(power[rows][cols], before[rows][cols])
#pragma tutti interface range(rows : 4, 8192) range(cols : 4, 8192) tolerance(1e-5)
void diffuse(int rows, int cols, struct Material material, const float* power, const float* before,
             float* after);

#ifdef __cplusplus
}
#endif

#endif
