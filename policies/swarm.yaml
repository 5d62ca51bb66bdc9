# The swarm desk's own settings. They apply together with default.yaml.

scope: { template: swarm }

settings:
  # weighted-majority: the winner needs two votes and over half of the total confidence. unanimous: two votes and no other.
  swarm.voting: weighted-majority
  # A trader's vote that takes longer is recorded, and not counted.
  swarm.deadline-seconds: 60
