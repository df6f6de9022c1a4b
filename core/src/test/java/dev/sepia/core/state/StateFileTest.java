package dev.sepia.core.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StateFileTest {
    @Test
    void readsAddressesIdsProvidersAndOutputs() {
        StateFile state = read("""
                \uFEFF{"version": 4, "serial": 3, "lineage": "one",
                 "outputs": {"url": {"value": "u"}, "keys": {"value": {"a": ["secret"]}, "sensitive": true}},
                 "resources": [
                  {"module": "module.web[0]", "mode": "managed", "type": "random_id", "name": "a",
                   "provider": "module.web.provider[\\"registry.opentofu.org/hashicorp/random\\"].alias",
                   "instances": [{"index_key": "x", "attributes": {"id": "new", "more": [1]}},
                                 {"index_key": "x", "deposed": "00", "attributes": {"id": "old"}}]},
                  {"mode": "data", "type": "local_file", "name": "b", "instances": [{}]}]}
                """);

        assertThat(state.instances())
                .containsExactly(new StateFile.Instance("module.web[0].random_id.a[\"x\"]", "new"));
        assertThat(state.providers()).containsExactly("registry.opentofu.org/hashicorp/random");
        assertThat(state.outputs()).containsOnlyKeys("url", "keys");
        assertThat(state.secrets()).containsExactly("secret");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "null",
                "[]",
                "{\"version\": 4, \"lineage\": \"marker",
                "{\"version\": 3, \"lineage\": \"marker\"}",
                "{\"version\": 4}",
                "{\"lineage\": \"marker\", \"encryption_version\": \"v0\"}",
                "{\"version\": 4, \"lineage\": \"marker\", \"resources\": [null]}",
                "{\"version\": 4, \"lineage\": \"marker\"} {"
            })
    void refusesAnythingElseWithoutQuotingIt(String content) {
        assertThatThrownBy(() -> read(content))
                .hasFieldOrPropertyWithValue("reason", "invalid_state")
                .hasMessageNotContaining("marker")
                .hasNoCause();
    }

    private static StateFile read(String content) {
        return StateFile.read(new ByteArrayInputStream(content.getBytes(UTF_8)));
    }
}
