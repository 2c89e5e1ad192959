extends: softmax

kernel_defaults:
  args: {rows: rows, cols: cols, scale: scale}
  bind: {x: x, y: y}
  groups: [rows]

kernels:
  biased: {shader: biased.comp}
  clamped_grid: {shader: clamped_grid.comp, groups: ["min(rows, 65535)"]}
  clamped_tail: {shader: clamped_tail.comp}
  masked_first_chunk: {shader: masked_first_chunk.comp}
  masked_row_is_zero: {shader: masked_row_is_zero.comp}
  maximum_loses_a_chunk: {shader: maximum_loses_a_chunk.comp}
  maximum_loses_lanes: {shader: maximum_loses_lanes.comp}
  maximum_loses_one_lane: {shader: maximum_loses_one_lane.comp}
  maximum_loses_the_tail: {shader: maximum_loses_the_tail.comp}
  maximum_of_padding: {shader: maximum_of_padding.comp}
  no_maximum: {shader: no_maximum.comp}
  one_group_per_row: {shader: one_group_per_row.comp}
  power_of_two_tree: {shader: power_of_two_tree.comp}
  running_sum: {shader: running_sum.comp}
  sound: {shader: sound.comp}
  sound_odd_workgroup: {shader: sound_odd_workgroup.comp}
  sum_skips_a_block: {shader: sum_skips_a_block.comp}
