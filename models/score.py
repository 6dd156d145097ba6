from cpsolver import Slots, Weights, slot_term


@slot_term
def score(slots: Slots) -> Weights:
    """The play's points, bonus included."""
    rules = slots.rules
    main = slots.word_premium.prod(axis=0, dtype=float)
    cross = slots.word_premium * slots.crossed
    on_board = main * slots.through_value + (cross * slots.cross_value).sum(axis=0)
    return Weights(
        tiles=dict(zip(rules.alphabet.kinds, rules.alphabet.values, strict=True)),
        squares=slots.letter_premium * (main + cross),
        constant=on_board + rules.bonus(slots.tiles),
    )
