"""The warning under a name that another thing of the same kind has too."""

from panfire.gui.widgets.box import Box
from panfire.model.campaign.campaign import Campaign
from panfire.model.core.names import Named


def warn_of_namesakes(ui: Box, campaign: Campaign, thing: Named) -> None:
    """It is allowed, since a name that is being typed may pass through another's."""
    if len(campaign.links.directory.find(thing.name, (thing.noun,))) > 1:
        rolls = ", and other tables cannot roll it" if thing.noun == "table" else ""
        ui.note(f"Another {thing.noun} has this name, so a link to it asks which you mean{rolls}.", "warning")
