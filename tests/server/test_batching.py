import asyncio

import pytest

from barpoint.services.batching import BatchedRead
from barpoint.services.errors import StorageError
from barpoint.services.tasks import Tasks


def test_keys_that_arrive_round_after_round_share_a_query(database):
    queries = []

    def read(_, keys):
        queries.append(len(keys))
        return {key: int(key) for key in keys if key != "7"}

    async def scenario():
        numbers, asking = BatchedRead(database, Tasks(), read), []
        for number in range(250):
            asking.append(asyncio.create_task(numbers.get(str(number))))
            await asyncio.sleep(0)
        asking.pop(0).cancel()
        return await asyncio.gather(*asking)

    assert asyncio.run(scenario()) == [None if n == 7 else n for n in range(1, 250)]
    assert queries == [200, 50]


def test_a_failed_query_fails_its_own_askers_only(database):
    def read(_, keys):
        if "bad" in keys:
            raise StorageError("away")
        return dict.fromkeys(keys, True)

    async def scenario():
        reader = BatchedRead(database, Tasks(), read)
        with pytest.raises(StorageError, match="away"):
            await reader.get("bad")
        assert await reader.get("good")

    asyncio.run(scenario())
