# The kernels that the whole softmax family shares; docs/softmax.md describes them. Each operation
# adds its tensors to `bind`.
extends: _softmax_rows

let:
  # An operation replaces these where its own differ.
  _row_stride: 1
  _result_type: dtype
  _most_cached: select(device.is_cpu, 16, 64)  # Values in one thread's registers.
  _slot_bytes: 16                              # What four values take in shared memory.

  # The vectors of four that a row can touch, wherever it starts.
  _row_quads: (_row_length + select(_row_length % 2 == 0, _row_length % 4, 6)) // 4
  _quads_pow2: 2 ** ceil(log2(_row_quads))

  # A CPU takes long to compile a pipeline, so it gets about one variant of each kernel.
  _on_gpu: not device.is_cpu
  _widest_block: min(1024, device.max_invocations, 32 * device.subgroup_size)
  _usual_block: select(device.is_cpu and _row_length <= 65536, 32, min(256, _widest_block))

kernel_defaults:
  let:
    # A team of threads takes a row, and each thread some slots of four values. A kernel replaces
    # these where its own differ.
    team: block_size
    scalar_access: false
    row_slots: cdiv(select(scalar_access, cdiv(_row_length, 4), _row_quads), team)
    cached_values: cache_size  # Those that stay in a thread's registers.
    step_slots: 0              # Those that it reads at a time of the rest.
    row_chunks: 1              # The workgroups that share a row.
    edge_slots: select(scalar_access or _row_length % 4 == 0, 0, cdiv(2, team))
    group_count: cdiv(_row_count, block_size // team)

    # Mesa 22 ends the loops of an invocation after 65,535 iterations.
    walkable: _on_gpu or row_slots <= 30000
    whole_subgroups: _row_stride == 1 and block_size > 0 and block_size % device.subgroup_size == 0

    # The scale, as a power of two and the rest; see kernels/softmax/arguments.glsl.
    magnitude: select(_logit_scale == 0, 1, abs(_logit_scale))
    binade: floor(log2(magnitude))
    power: 2.0 ** (max(-126, min(0, binade)) + max(0, binade - 96))
    stretch: magnitude / power
    ln2_high: from_bits(to_bits(log(2) / stretch, f32) & 0xfffff800, f32)
  tolerance: select(device.is_cpu, 8, 6)
  shader: softmax/rows.comp
  defines:
    IN_TYPE: $(dtype)
    OUT_TYPE: $(_result_type)
    NATIVE_F16: $(_native_f16)
    SUBGROUP_MAX: $(device.has(GroupNonUniformArithmetic))
    UNIT_SCALE: $(_logit_scale == 1)
    ROUGH_EXP: $(sizeof(_result_type) <= 2)
    HEADROOM: $(select(sizeof(_result_type) <= 2 and _result_type != bf16, 0, 48))
  constants:
    BLOCK_SIZE: block_size
    LANES: team
    CACHE_SIZE: cached_values
    NUM_ITERS: step_slots
    EDGE_SLOTS: edge_slots
    WHOLE_SLOTS: select(row_chunks > 1, 0, min(cached_values // 4, _row_length // (4 * team)))
    SUBGROUP_SIZE: device.subgroup_size
  args:
    rows: _row_count
    cols: _row_length
    slots: row_slots
    chunks: row_chunks
    prescale: select(_logit_scale == 0, 0, select(_logit_scale < 0, -power, power))
    scale: stretch
    scale_log2e: stretch / log(2)
    ln2_high: ln2_high
    ln2_low: log(2) - ln2_high * stretch
  subgroup_size: device.subgroup_size
  float_controls: [rte16, denorm_preserve16, nan_preserve32]
  groups: {total: group_count}

kernels:
  short_rows:
    about: Several rows to a subgroup or a workgroup, each in the registers of `lanes` threads.
    tune:
      block_size:
        - _usual_block
        - {values: 64..min(128, _widest_block):x2, if: _on_gpu}
      lanes:
        - min(device.subgroup_size, cdiv(_quads_pow2, 2))
        - {values: max(1, _quads_pow2 // 32)..min(device.subgroup_size, _quads_pow2):x2, if: _on_gpu}
      cache_size: {values: 4 * row_slots, if: 4 * row_slots <= min(32, _most_cached)}
    let: {team: lanes}
    where:
      - whole_subgroups and lanes > 0 and device.subgroup_size % lanes == 0
      - cache_size == 4 * row_slots

  tiles:
    about: As short_rows, but through shared memory, for rows that don't fill whole lines.
    tune:
      block_size:
        - min(128, _usual_block)
        - {values: [32, 64], if: _on_gpu}
      lanes:
        - min(device.subgroup_size, cdiv(_quads_pow2, 4))
        - {values: max(1, _quads_pow2 // 8)..min(device.subgroup_size, cdiv(_quads_pow2, 2)):x2, if: _on_gpu}
      cache_size: {values: 4 * row_slots, if: 4 * row_slots <= _most_cached}
    let: {team: lanes, scalar_access: true}
    where:
      - whole_subgroups and lanes > 0 and device.subgroup_size % lanes == 0
      - cache_size == 4 * row_slots and _row_length < 64 and _result_type != f64
      - 12 * block_size * cache_size <= device.shared_bytes
    shader: softmax/tiles.comp
    constants: {TILE_STEPS: cdiv(_row_length, lanes)}

  registers:
    about: One workgroup to a row, which it holds in registers.
    tune:
      block_size:
        - min(_widest_block, max(device.subgroup_size, _quads_pow2 // 2))
        - if: _on_gpu
          values:
            - device.subgroup_size.._widest_block:x2
            - 3 * device.subgroup_size.._widest_block:x2
            - 5 * device.subgroup_size.._widest_block:x2
      cache_size: {values: 4 * row_slots, if: 4 * row_slots <= _most_cached}
    where:
      - whole_subgroups and cache_size == 4 * row_slots
      - 2 * _row_quads > device.subgroup_size and block_size < 2 * _row_quads

  long_rows:
    about: One workgroup to a row, which reads twice what it can't keep on the chip.
    let:
      is_long: _on_gpu and _row_length > 2048
      # Only many rows of middling length get the whole grid.
      is_middling: _row_count >= 16 and 256 <= _row_length <= 2048
      step_slots: num_iters
      stashes: >-
        _row_length > 16384 and cache_size // 4 + 2 * num_iters <= row_slots
        and num_iters * block_size * _slot_bytes + 1024 <= device.shared_bytes
    tune:
      block_size:
        - select(is_long, _widest_block, _usual_block)
        - {values: 32..select(_on_gpu, 256, 64):x2, if: is_middling}
        - {values: [96, 192], if: is_middling and _on_gpu and _row_length > 1024}
        - {values: 512.._widest_block:x2, if: is_long and _row_count >= 64}
      num_iters:
        - 2
        - {values: [1, 4], if: is_middling}
        - {values: 3, if: is_middling and _on_gpu}
        - {values: 4, if: _on_gpu}
      cache_size:
        - select(is_long, 16, 4)
        - {values: 4..select(_on_gpu, 40, 8):+4, if: is_middling}
        - {values: 0, if: is_middling and _on_gpu}
        - {values: [24, 32], if: _on_gpu}
    where:
      - whole_subgroups and walkable and num_iters > 0
      - cache_size % 4 == 0 and cache_size >= 4 * edge_slots
      - cache_size // 4 + num_iters <= row_slots
    constants: {SHARED_SIZE: select(stashes, 4 * num_iters, 0)}

  split:
    about: Two passes with several workgroups to a row, for a few long rows.
    tune:
      block_size:
        - _usual_block
        - {values: select(_row_length > 2 ** 15, 128, 32)..min(256, _widest_block):x2, if: _on_gpu}
      num_iters:
        - 2
        - {values: 1, if: _on_gpu and _row_length < 2 ** 19}
        - {values: [4, 6, 8], if: _on_gpu}
    let:
      cached_values: 4 * num_iters
      row_chunks: cdiv(row_slots, num_iters)
    where: whole_subgroups and num_iters > 0 and 1 < row_chunks <= 65535
    scratch:
      summaries: {shape: [_row_count, row_chunks, 4], type: f32}
    shader: softmax/split.comp
    bind: {4: summaries}
    constants: {MERGE_STEPS: cdiv(row_chunks, team)}
    groups: [row_chunks, {total: group_count}]
    passes:
      - constants: {SECOND_PASS: false}
      - constants: {SECOND_PASS: true}

  plain:
    about: One workgroup of any size to a row, with no subgroup operation and no vector access.
    tune:
      block_size:
        - _usual_block
        - {values: 64..min(128, _widest_block):x2, if: _on_gpu}
    let: {scalar_access: true, cached_values: 0, step_slots: 1}
    where: block_size > 0 and walkable
    defines: {PORTABLE: 1}
    constants: {SUBGROUP_SIZE: ~}
    subgroup_size: 0
