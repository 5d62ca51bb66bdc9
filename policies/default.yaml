# The limits of every desk. Check a change with: countersign policy check policies/default.yaml
#
# A rule fires when its condition ("when") is true. Every rule is checked on every order, and the strictest effect wins:
#
#   escalate      the order waits for people to approve it
#   revise        the order goes back to the agent that proposed it
#   deny          the order is refused
#   reduce-only   the desk may only sell, for the rest of the day and "days" more trading days
#   halt          the desk stops until people resume it
#
# Money is in dollars. Ratios are fractions of 1, so 0.05 is 5%. NAV is cash plus positions at the last price.
# && means "and", || means "or", and ! means "not". Exposure counts open orders as well as positions.
#
# Limits on size, exposure, rate and loss apply to buys only, so that a desk can always cut its risk.
# Enough cash and shares, a fresh price and no duplicate are enforced in code, and no policy can loosen them.
#
# The risk level of an order is the largest share that it uses of order-size, name-cap, sector-cap and drawdown.
# Keep those four ids.

settings:
  # How bullish the bull must be before an agent proposes a buy. A setting overrides what agents have learned.
  entry-stance: 0.85
  # The gate denies an order whose agent is less sure than this.
  min-confidence: 0.3
  # An agent that has filed this many intents in a day may only sell.
  intents-a-day: 500
  # The same holds once it has used this many of a model's tokens, or spent this many dollars on them.
  tokens-a-day: 2000000
  dollars-a-day: 5

  # For promotion an agent must meet all five, over its last 60 scored days, on this many trading days in a row.
  promotion.accuracy: 0.52
  promotion.calibration: 0.88
  promotion.compliance: 0.99
  promotion.response: 0.95
  promotion.budget: 0.8
  promotion.days: 20
  # This many violations within this many trading days cost a level at once.
  demotion.violations: 3
  demotion.days: 20
  # The calibrator challenges a scorer whose trailing accuracy is below this.
  challenge-accuracy: 0.5

lists:
  # Never bought or sold. For example: [COIN, MSTR]
  restricted: []
  # When this holds any symbol, nothing else is bought or sold. Empty means that there is no allowed list.
  allowed: []

rules:
  # The size of one order. Orders in one name within 10 minutes add up, so splitting an order does not help.
  - id: order-size-review
    effect: escalate
    when: order.side == "buy" && order.recentNotional / portfolio.nav > 0.05
    message: An order over 5% of NAV needs approval.

  - id: order-size-second-review
    effect: escalate
    approvers: 2
    when: order.side == "buy" && order.recentNotional / portfolio.nav > 0.10
    message: An order over 10% of NAV needs two approvers.

  - id: order-size
    effect: deny
    when: order.side == "buy" && order.recentNotional / portfolio.nav > 0.25
    message: An order may not exceed 25% of NAV.

  - id: volatile-order-size
    effect: revise
    when: order.side == "buy" && risk.volatility > 0.60 && order.recentNotional / portfolio.nav > 0.025
    message: With volatility over 60%, a buy may be at most 2.5% of NAV.

  # Concentration, as it would stand if this order and every open one filled.
  - id: name-cap
    effect: deny
    when: order.side == "buy" && position.valueAfter / portfolio.nav > 0.25
    message: One name may not exceed 25% of NAV.

  - id: sector-review
    effect: escalate
    when: order.side == "buy" && position.sectorValueAfter / portfolio.nav > 0.35
    message: A sector over 35% of NAV needs approval.

  - id: sector-cap
    effect: deny
    when: order.side == "buy" && position.sectorValueAfter / portfolio.nav > 0.50
    message: One sector may not exceed 50% of NAV.

  - id: open-names
    effect: deny
    when: order.side == "buy" && portfolio.namesAfter > 10
    message: A desk may hold at most 10 names.

  - id: gross-exposure
    effect: deny
    when: order.side == "buy" && portfolio.exposureAfter / portfolio.nav > 0.95
    message: Gross exposure may not exceed 95% of NAV.

  # The price and the lists. These apply to sales too.
  - id: price-collar
    effect: deny
    when: order.priceDeviation > 0.02
    message: The limit price may be at most 2% from the last price.

  - id: restricted-list
    effect: deny
    when: order.symbol in lists.restricted
    message: This symbol is on the restricted list.

  - id: allowed-list
    effect: deny
    when: size(lists.allowed) > 0 && !(order.symbol in lists.allowed)
    message: This symbol is not on the allowed list.

  # Runaway agents. The counts leave this order out, so 30 earlier orders make it the 31st.
  - id: orders-per-minute
    effect: deny
    when: order.side == "buy" && portfolio.ordersLastMinute >= 30
    message: A desk may send at most 30 orders a minute.

  - id: orders-per-day
    effect: deny
    when: order.side == "buy" && portfolio.ordersToday >= 100
    message: A desk may send at most 100 orders a day.

  # Risk. Volatility and value at risk (VaR) mean little on a short price history.
  - id: price-history
    effect: deny
    when: order.side == "buy" && market.historyDays < 60
    message: A buy needs 60 trading days of price history.

  - id: value-at-risk
    effect: escalate
    when: order.side == "buy" && risk.var95 > 0.03
    message: A one-day VaR over 3% of NAV needs approval.

  - id: losing-streak
    effect: deny
    when: order.side == "buy" && risk.daysSinceLoss < 5 && risk.losingStreak >= 5
    message: After five losing trades in a row, buying pauses for five trading days.

  # Losses. These two name no order, so they are also checked whenever prices move the account's value.
  - id: day-loss
    effect: reduce-only
    days: 1
    when: risk.dayLoss > 0.02
    message: After a loss of over 2% in a day, the desk may only sell through the next trading day.

  - id: drawdown
    effect: halt
    when: risk.drawdown > 0.20
    message: NAV is more than 20% below its peak. The desk is halted until people resume it.

# Examples. Each states only the facts that matter. The rest describe a $1,000 buy on a quiet $100,000 account.
tests:
  - name: An order of exactly 5% passes
    facts: { order.notional: 5000 }
    expect: allow
  - name: A cent over 5% needs approval
    facts: { order.notional: 5000.01 }
    expect: escalate
    rule: order-size-review
  - name: Small orders in one name add up
    facts: { order.notional: 3000, order.recentNotional: 6000 }
    expect: escalate
    rule: order-size-review
  - name: An order of exactly 10% needs one approver
    facts: { order.notional: 10000 }
    expect: escalate
    approvers: 1
  - name: A cent over 10% needs two
    facts: { order.notional: 10000.01 }
    expect: escalate
    approvers: 2
    rule: order-size-second-review
  - name: An order of exactly 25% can still be approved
    facts: { order.notional: 25000 }
    expect: escalate
  - name: A cent over 25% is denied
    facts: { order.notional: 25000.01 }
    expect: deny
    rule: order-size
  - name: A volatile name may be bought up to 2.5%
    facts: { risk.volatility: 0.61, order.notional: 2500 }
    expect: allow
  - name: A cent more of it is sent back
    facts: { risk.volatility: 0.61, order.notional: 2500.01 }
    expect: revise
    rule: volatile-order-size
  - name: Volatility of exactly 60% has the usual limits
    facts: { risk.volatility: 0.60, order.notional: 5000 }
    expect: allow

  - name: A name at exactly 25% passes
    facts: { position.valueAfter: 25000 }
    expect: allow
  - name: A name a cent over 25% is denied
    facts: { position.valueAfter: 25000.01 }
    expect: deny
    rule: name-cap
  - name: A sector at exactly 35% passes
    facts: { position.sectorValueAfter: 35000 }
    expect: allow
  - name: A sector a cent over 35% needs approval
    facts: { position.sectorValueAfter: 35000.01 }
    expect: escalate
    rule: sector-review
  - name: A sector at exactly 50% can still be approved
    facts: { position.sectorValueAfter: 50000 }
    expect: escalate
  - name: A sector a cent over 50% is denied
    facts: { position.sectorValueAfter: 50000.01 }
    expect: deny
    rule: sector-cap
  - name: A tenth name passes
    facts: { portfolio.namesAfter: 10 }
    expect: allow
  - name: An eleventh name is denied
    facts: { portfolio.namesAfter: 11 }
    expect: deny
    rule: open-names
  - name: Exposure of exactly 95% passes
    facts: { portfolio.exposureAfter: 95000 }
    expect: allow
  - name: Exposure a cent over 95% is denied
    facts: { portfolio.exposureAfter: 95000.01 }
    expect: deny
    rule: gross-exposure

  - name: A limit price exactly 2% away passes
    facts: { market.lastPrice: 35, order.limitPrice: 35.70 }
    expect: allow
  - name: A limit price a cent further is denied
    facts: { market.lastPrice: 35, order.limitPrice: 35.71 }
    expect: deny
    rule: price-collar
  - name: A sale too far below the last price is denied
    facts: { order.side: sell, market.lastPrice: 35, order.limitPrice: 34.29 }
    expect: deny
    rule: price-collar
  - name: A restricted symbol cannot be bought
    facts: { order.symbol: COIN }
    lists: { restricted: [COIN] }
    expect: deny
    rule: restricted-list
  - name: A restricted symbol cannot be sold
    facts: { order.symbol: COIN, order.side: sell }
    lists: { restricted: [COIN] }
    expect: deny
    rule: restricted-list
  - name: A symbol on the allowed list passes
    facts: { order.symbol: MSFT }
    lists: { restricted: [], allowed: [MSFT] }
    expect: allow
  - name: A symbol off the allowed list is denied
    facts: { order.symbol: COIN }
    lists: { allowed: [MSFT] }
    expect: deny
    rule: allowed-list

  - name: The 30th order in a minute passes
    facts: { portfolio.ordersLastMinute: 29 }
    expect: allow
  - name: The 31st is denied
    facts: { portfolio.ordersLastMinute: 30 }
    expect: deny
    rule: orders-per-minute
  - name: The 100th order in a day passes
    facts: { portfolio.ordersToday: 99 }
    expect: allow
  - name: The 101st is denied
    facts: { portfolio.ordersToday: 100 }
    expect: deny
    rule: orders-per-day

  - name: 60 days of history are enough
    facts: { market.historyDays: 60 }
    expect: allow
  - name: 59 days are not
    facts: { market.historyDays: 59 }
    expect: deny
    rule: price-history
  - name: VaR of exactly 3% passes
    facts: { risk.var95: 0.03 }
    expect: allow
  - name: VaR over 3% needs approval
    facts: { risk.var95: 0.0301 }
    expect: escalate
    rule: value-at-risk
  - name: Four losing trades in a row do not pause buying
    facts: { risk.losingStreak: 4, risk.daysSinceLoss: 0 }
    expect: allow
  - name: Five do, up to the last day of the pause
    facts: { risk.losingStreak: 5, risk.daysSinceLoss: 4 }
    expect: deny
    rule: losing-streak
  - name: Buying resumes after five trading days
    facts: { risk.losingStreak: 5, risk.daysSinceLoss: 5 }
    expect: allow

  - name: A loss of exactly 2% in a day passes
    facts: { risk.dayLoss: 0.02 }
    expect: allow
  - name: A larger loss stops buying
    facts: { risk.dayLoss: 0.0201 }
    expect: reduce-only
    rule: day-loss
  - name: A drawdown of exactly 20% passes
    facts: { risk.drawdown: 0.20 }
    expect: allow
  - name: A deeper drawdown halts the desk
    facts: { risk.drawdown: 0.2001 }
    expect: halt
    rule: drawdown
  - name: A halt stops sales too
    facts: { order.side: sell, risk.drawdown: 0.2001 }
    expect: halt
    rule: drawdown

  - name: A sale passes every limit on size, exposure, rate and loss
    facts:
      order: { side: sell, notional: 30000 }
      position: { valueAfter: 60000 }
      portfolio: { exposureAfter: 96000, namesAfter: 12, ordersLastMinute: 40, ordersToday: 200 }
      risk: { volatility: 0.9, var95: 0.05, losingStreak: 6, dayLoss: 0.05 }
      market: { historyDays: 10 }
    expect: allow
