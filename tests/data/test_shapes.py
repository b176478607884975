import pytest

import dtlearn as dt


def test_noise_and_useless_columns_change_nothing_else():
    X, y = dt.datasets.shape("diagonal", 200)
    assert ((X["up"] > X["across"]) == (y == "A")).all()
    wider, noisy = dt.datasets.shape("diagonal", 200, noise=0.1, useless=3)
    assert wider.shape == (200, 5) and wider.iloc[:, :2].equals(X) and (noisy != y).sum() == 20


def test_bad_input():
    with pytest.raises(ValueError, match="Did you mean 'disc'"):
        dt.datasets.shape("disk")
    with pytest.raises(ValueError, match="share from 0 to 1"):
        dt.datasets.shape("disc", noise=10)
