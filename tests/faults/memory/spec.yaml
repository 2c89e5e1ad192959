name: triple
about: So plain an operation that only the planted fault can be wrong.

params: {rows: 130, cols: 33, padding: 0, dtype: f32}

tensors:
  x: {shape: [rows, cols], strides: [cols + padding, 1], type: dtype}
  y: {shape: [rows, cols], strides: [cols + padding, 1], type: dtype}

inputs:
  uniform: x[r, c] = uniform(-8, 8)
  special: x[r, c] = select(r == 1, 0, select(r == 2, nan, select(r == 3, inf, 1)))
  tiny: x[r, c] = uniform(-1e-5, 1e-5)

reference: y[r, c] = 3 * x[r, c]

tolerance: 2

kernel_defaults:
  where: dtype == f32
  scratch:
    work: {shape: [rows * (cols + padding)], type: f32}
  args: {rows: rows, cols: cols, stride: cols + padding}
  bind: {x: x, y: y, work: work}
  groups: ["cdiv(rows * cols, 64)"]

kernels:
  add_into_gap: {shader: add_into_gap.comp, where: padding > 0}
  add_past_the_end: {shader: add_past_the_end.comp}
  copy_past_the_end: {shader: copy_past_the_end.comp}
  every_64th_row: {shader: every_64th_row.comp}
  f16_subnormals_flushed: {shader: f16_subnormals_flushed.comp, where: dtype == f16}
  infinity_clamped: {shader: infinity_clamped.comp}
  input_changed: {shader: input_changed.comp}
  last_column_unwritten: {shader: last_column_unwritten.comp}
  minimum_into_output: {shader: minimum_into_output.comp}
  nan_swallowed: {shader: nan_swallowed.comp}
  nan_unwritten: {shader: nan_unwritten.comp}
  one_element: {shader: one_element.comp}
  output_accumulates: {shader: output_accumulates.comp}
  read_from_gap: {shader: read_from_gap.comp, where: padding > 0}
  read_from_gap_hidden_by_maximum:
    {shader: read_from_gap_hidden_by_maximum.comp, where: padding > 0}
  read_hidden_by_maximum: {shader: read_hidden_by_maximum.comp}
  read_hidden_by_minimum: {shader: read_hidden_by_minimum.comp}
  read_past_the_end: {shader: read_past_the_end.comp}
  second_run: {shader: second_run.comp}
  shift_past_the_end: {shader: shift_past_the_end.comp}
  sound: {shader: sound.comp}
  sound_by_length: {shader: sound_by_length.comp}
  sound_in_place: {shader: sound_in_place.comp, in_place: {y: x}}
  sound_zeroed_scratch: {shader: sound_zeroed_scratch.comp, scratch: {work: {fill: 0}}}
  truncated: {shader: truncated.comp, where: dtype == f16}
  unsteady: {shader: unsteady.comp}
  unzeroed_scratch: {shader: unzeroed_scratch.comp}
  write_into_gap: {shader: write_into_gap.comp, where: padding > 0}
  write_past_scratch: {shader: write_past_scratch.comp}
  write_past_the_end: {shader: write_past_the_end.comp}
  zero_unwritten: {shader: zero_unwritten.comp}
