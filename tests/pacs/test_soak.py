from scripts.soak_pacs import soak


def test_nothing_is_lost_to_kills_an_outage_and_a_full_spool(tmp_path):
    outcome = soak(tmp_path, studies=5, senders=4, kills=2, views=2)
    assert outcome["faults"] == []
    assert (outcome["acknowledged_images"], outcome["kills"]) == (20, 2)
    assert outcome["refused_while_full"] and outcome["failed_deliveries"]
