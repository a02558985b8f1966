"""An exact Gaussian process with fixed hyperparameters in GPyTorch, for suites/gpu-gp.R."""

import gpytorch
import torch

settings = gpytorch.settings


class Model(gpytorch.models.ExactGP):
    def __init__(self, x, y, likelihood):
        super().__init__(x, y, likelihood)
        self.kernel = gpytorch.kernels.RBFKernel()

    def forward(self, x):
        return gpytorch.distributions.MultivariateNormal(x.new_zeros(len(x)), self.kernel(x))


def fit(x, y, lengthscale, noise):
    unbounded = gpytorch.constraints.Positive()
    likelihood = gpytorch.likelihoods.GaussianLikelihood(noise_constraint=unbounded)
    model = Model(x, y, likelihood).to(x)
    model.kernel.lengthscale = x.new_tensor(lengthscale)
    likelihood.noise = x.new_tensor(noise)
    return model.eval()


def predict(model, points, variance, batch=4096):
    """Cholesky factors keep it exact, and fast_pred_var caches the factor's inverse.

    GPyTorch forms the prior covariance among the points of a call, so they go in batches.
    """
    means, variances = [], []
    with (
        torch.no_grad(),
        settings.debug(False),
        settings.max_cholesky_size(10**6),
        settings.fast_pred_var(variance),
        settings.skip_posterior_variances(not variance),
    ):
        for some in points.split(batch):
            posterior = model(some)
            means.append(posterior.mean)
            if variance:
                variances.append(posterior.variance)
    return torch.cat(means + variances)
