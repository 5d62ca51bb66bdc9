# The council desk's own rules. They apply together with default.yaml, so they can only tighten it.

settings:
  # A position that prices push above this share of NAV is trimmed back.
  position-cap: 0.15

rules:
  - id: name-cap
    effect: deny
    when: order.side == "buy" && position.valueAfter / portfolio.nav > 0.15
    message: On the council desk, one name may not exceed 15% of NAV.

tests:
  - name: A position of exactly 15% passes
    facts: { position.valueAfter: 15000 }
    expect: allow
  - name: A cent more is denied
    facts: { position.valueAfter: 15000.01 }
    expect: deny
    rule: name-cap
  - name: A position over the cap can be trimmed
    facts: { order.side: sell, position.valueAfter: 20000 }
    expect: allow
