# Stop buying for a week whenever NAV is more than 10% below its peak.
rules:
  - id: early-brake
    effect: reduce-only
    days: 5
    when: risk.drawdown > 0.10
    message: NAV is more than 10% below its peak, so the desk may only sell.

tests:
  - name: A drawdown of exactly 10% passes
    facts: { risk.drawdown: 0.10 }
    expect: allow
  - name: A deeper one stops buying
    facts: { risk.drawdown: 0.1001 }
    expect: reduce-only
