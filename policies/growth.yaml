# The growth desk's own rules. They apply together with default.yaml, so they can only tighten it.

scope: { template: growth }

rules:
  - id: name-cap
    effect: deny
    when: order.side == "buy" && position.valueAfter / portfolio.nav > 0.25
    message: On the growth desk, one name may not exceed 25% of NAV.

  - id: open-names
    effect: deny
    when: order.side == "buy" && portfolio.namesAfter > 10
    message: The growth desk holds at most ten names.

tests:
  - name: A position of exactly 25% passes
    facts: { position.valueAfter: 25000 }
    expect: allow
  - name: A cent more is denied
    facts: { position.valueAfter: 25000.01 }
    expect: deny
    rule: name-cap
  - name: An eleventh name is denied
    facts: { portfolio.namesAfter: 11 }
    expect: deny
    rule: open-names
