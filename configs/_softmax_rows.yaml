# What the softmax family has in common: rows of logits, hard inputs for them, and the parts of their
# tolerances. Its names pass to every spec that extends an operation, so an underscore keeps them out
# of the way.
extends: _types

let:
  # An operation replaces these where its own differ.
  _row_count: rows
  _row_length: cols
  _logit_scale: scale

  # What stands for a logit of 1, of -inf and of a very low one, before it is scaled.
  _unit_limit: select(dtype == f16, 6.0, 1e30)
  _logit_unit: select(_logit_scale == 0, 1, max(-_unit_limit, min(_unit_limit, 1 / _logit_scale)))
  _masked_logit: select(_logit_scale == 0, 0, select(_logit_scale > 0, -inf, inf))
  _far_below: select(dtype == f16, max(-1e5, -60000 / abs(_logit_unit)), -1e5)

  # The places that a spike visits first, and the draws that it takes to visit all that it should.
  _landmarks: select(_row_length > 256, 8 + 4 * ceil(log2(_row_length)), 0)
  _spike_draws: >-
    min(cdiv(_landmarks + min(_row_length, 256), _row_count),
        max(4, 2 ** 24 // (_row_count * _row_length)))

  # Tolerances stay under 0.1% at any length. The first of these caps what a long sum may lose. The
  # second caps, in ULP, what large logits add, unless the plain formula must round them.
  _most_lost: 0.0008
  _scale_is_exact: _logit_scale == 0 or abs(_logit_scale) == 2.0 ** floor(log2(abs(_logit_scale)))
  _most_for_logits: select(_scale_is_exact, 512, inf)

functions:
  # Rows take turns at each kind of hard case, and the count goes on from one draw to the next.
  turn_of(row): row + draw * _row_count
  any_column(): floor(uniform(0, _row_length))

  # A spike visits the first and last eight columns, both sides of each power of two and of its last
  # multiple, and then each of 256 lanes, in ever new chunks.
  end_column(turn): select(turn % 2 == 0, -1 - turn // 2, turn // 2)
  boundary(step, turn): select(turn % 4 < 2, step, (_row_length - 1) // step * step) - turn % 2
  landmark(turn): select(turn < 16, end_column(turn), boundary(exp2(turn // 4 - 2), turn))
  some_chunk(turn): floor(turn * 0.618034 % 1 * cdiv(_row_length, 256))
  lane_column(turn): _row_length - 1 - 256 * some_chunk(turn) - turn % 256
  within_row(column): select(column < 0, column + 256, column)
  spike_column(turn): >-
    select(turn < _landmarks, landmark(turn), within_row(lane_column(turn))) % _row_length
  spike_logit(is_spike): _logit_unit * select(is_spike, 200, uniform(-1, 1))

  # Near -200, 10,000 or -100,000, where padding or a start value can pass for the maximum.
  shifted_logit(turn): >-
    _logit_unit * (select(turn % 3 == 0, -200, select(turn % 3 == 1, 10000, _far_below)) + uniform(-4, 4))

  # A mask leaves the second half of a row, none of it, one element, or a causal head.
  is_unmasked(turn, column, chosen): >-
    turn % 4 == 0 and column >= _row_length // 2
    or turn % 4 == 2 and column == chosen
    or turn % 4 == 3 and column <= chosen

  # One NaN, among numbers or in a row that is otherwise masked. Every third row has none.
  is_nan(turn, column, chosen): turn % 3 < 2 and column == chosen
  nan_logit(turn, column, chosen): >-
    select(is_nan(turn, column, chosen), nan, select(turn % 3 == 1, _masked_logit, uniform(-8, 8)))

  # For tolerances: a relative error of so many ULP of f32, and a term that a running sum drops
  # because it lies below the total's last bit.
  f32_ulps(count): count * 2 ** -23
  if_dropped(term, total): select(term < f32_ulps(1) * total, term, 0)
  # What a running sum of a row may be off by: the terms that it drops, and its roundings.
  sum_error(dropped, total, ulps): min(dropped + f32_ulps(ulps) * total * sqrt(_row_length), _most_lost * total)
