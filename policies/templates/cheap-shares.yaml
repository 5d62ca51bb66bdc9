# Buy nothing that trades under five dollars.
rules:
  - id: cheap-shares
    effect: deny
    when: order.side == "buy" && market.lastPrice < 5
    message: Shares under $5 may not be bought.

tests:
  - name: $5.00 passes
    facts: { market.lastPrice: 5.00 }
    expect: allow
  - name: $4.99 fails
    facts: { market.lastPrice: 4.99 }
    expect: deny
