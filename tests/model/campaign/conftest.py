from tests.support.campaigns import campaign, path

__all__ = ["campaign", "path"]
