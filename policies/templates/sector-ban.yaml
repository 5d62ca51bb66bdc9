# Stay out of some sectors. Sales go on, so that a desk can leave them.
rules:
  - id: sector-ban
    effect: deny
    when: order.side == "buy" && order.sector in ["Tobacco", "Energy"]
    message: This sector is excluded.

tests:
  - name: An excluded sector cannot be bought
    facts: { order.sector: Energy }
    expect: deny
  - name: It can be sold
    facts: { order.sector: Energy, order.side: sell }
    expect: allow
