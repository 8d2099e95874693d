"""The model: priors, policies, exact regret, the Bellman equation and simulation. It knows nothing of claims."""
