# Ask two people before a buy uses 80% or more of any limit.
rules:
  - id: high-risk-review
    effect: escalate
    approvers: 2
    when: order.side == "buy" && risk.level in ["HIGH", "CRITICAL"]
    message: A buy this close to a limit needs two approvers.

tests:
  - name: Medium risk passes
    facts: { risk.level: MEDIUM }
    expect: allow
  - name: High risk takes two people
    facts: { risk.level: HIGH }
    expect: escalate
    approvers: 2
