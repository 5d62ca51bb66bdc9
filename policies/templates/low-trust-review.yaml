# Have a person look at the buys of an agent whose forecasts have been poor.
rules:
  - id: low-trust-review
    effect: escalate
    when: order.side == "buy" && agent.trust < 0.4
    message: This agent's trust is under 40%.

tests:
  - name: Trust of 40% passes
    facts: { agent.trust: 0.4 }
    expect: allow
  - name: Less goes to a person
    facts: { agent.trust: 0.39 }
    expect: escalate
