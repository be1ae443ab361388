import pytest

from tests.support.sheets import sheet


@pytest.fixture
async def apart(table):
    """Ada and Bo are in the main scene, and Carol's Juniper is on the roof, which has a thread."""
    table.carol = await table.player("carol", sheet("Juniper"))
    table.roof = await table.thread(table.channel, "roof")
    await table.gm.at(table.roof).does("scene", title="The roof", who="Juniper")
    return table
