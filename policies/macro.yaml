# The macro desk's own rules. They apply together with default.yaml, so they can only tighten it.

scope: { template: macro }

rules:
  - id: name-cap
    effect: deny
    when: order.side == "buy" && position.valueAfter / portfolio.nav > 0.20
    message: On the macro desk, one name may not exceed 20% of NAV.

  - id: open-names
    effect: deny
    when: order.side == "buy" && portfolio.namesAfter > 10
    message: The macro desk holds at most ten names.

tests:
  - name: A position of exactly 20% passes
    facts: { position.valueAfter: 20000 }
    expect: allow
  - name: A cent more is denied
    facts: { position.valueAfter: 20000.01 }
    expect: deny
    rule: name-cap
  - name: An eleventh name is denied
    facts: { portfolio.namesAfter: 11 }
    expect: deny
    rule: open-names
