# The council desk's own rules. They apply together with default.yaml, so they can only tighten it.

scope: { template: council }

settings:
  # A position that prices push above this share of NAV is trimmed back.
  position-cap: 0.15
  # The desk proposes to sell out when the bear is at this or less.
  exit-stance: 0.2
  # When bull and bear are further apart than this, a person decides.
  dissent-spread: 0.3

  # Votes on a buy, an exit and a trim. A margin within the tie band goes to a person.
  buy.quorum: 3
  buy.required: [bull, bear, anchor]
  buy.weighting: weighted
  buy.tie-band: 0.1
  exit.quorum: 2
  exit.required: []
  exit.weighting: weighted
  exit.tie-band: 0.1
  rebalance.quorum: 2
  rebalance.required: [sizer, risk]
  rebalance.weighting: head-count
  rebalance.tie-band: 0.1

  # A weighted vote counts authority x confidence x trust.
  authority.bull: 0.8
  authority.bear: 0.8
  authority.anchor: 0.6
  authority.sizer: 0.9
  authority.risk: 0.9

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
