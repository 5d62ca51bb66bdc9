# Trade nothing in some symbols between two dates, such as around a deal or a report.
lists:
  blackout: [ACME]

rules:
  - id: blackout
    effect: deny
    when: order.symbol in lists.blackout && time.date >= "2030-01-07" && time.date <= "2030-01-18"
    message: This symbol is in a blackout period.

tests:
  - name: The last day is covered
    facts: { order.symbol: ACME, time.date: 2030-01-18 }
    lists: { blackout: [ACME] }
    expect: deny
  - name: The next trading day is not
    facts: { order.symbol: ACME, time.date: 2030-01-22 }
    lists: { blackout: [ACME] }
    expect: allow
