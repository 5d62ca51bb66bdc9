# The value desk's own rules. They apply together with default.yaml, so they can only tighten it.

scope: { template: value }

rules:
  - id: name-cap
    effect: deny
    when: order.side == "buy" && position.valueAfter / portfolio.nav > 0.15
    message: On the value desk, one name may not exceed 15% of NAV.

  - id: open-names
    effect: deny
    when: order.side == "buy" && portfolio.namesAfter > 10
    message: The value desk holds at most ten names.

tests:
  - name: A position of exactly 15% passes
    facts: { position.valueAfter: 15000 }
    expect: allow
  - name: A cent more is denied
    facts: { position.valueAfter: 15000.01 }
    expect: deny
    rule: name-cap
  - name: An eleventh name is denied
    facts: { portfolio.namesAfter: 11 }
    expect: deny
    rule: open-names
