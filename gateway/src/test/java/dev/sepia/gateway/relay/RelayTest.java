package dev.sepia.gateway.relay;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Stopwatch;
import dev.sepia.gateway.protocol.Ability;
import dev.sepia.gateway.protocol.Mcp;
import dev.sepia.gateway.protocol.Reply;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.IntNode;
import tools.jackson.databind.node.ObjectNode;

@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RelayTest {
    @AutoClose
    private final InlineRequests inline = new InlineRequests();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aQuestionThatCannotBeStoredFailsForTheServerAndTheClientStillGetsTheResult(boolean stateless)
            throws InterruptedException {
        var mailboxes = new Mailboxes(null, null, null) {
            @Override
            void open(Address question) {
                throw new IllegalStateException("no database");
            }
        };
        var cancellations = new Cancellations(null, null) {
            @Override
            void watch(Address request, Stopwatch age, Conversation conversation) {}
        };
        var asker = new Relay.Asker(
                new Address("client"), stateless, Ability.ALL, IntNode.valueOf(1), "tools/call", Mcp.object());
        var client = new Client(new ArrayList<>());

        new Relay(mailboxes, cancellations, null, inline)
                .run(asker, client, peer -> peer.ask(Mcp.object()).join());

        assertThat(client.received()).singleElement().asString().contains("The client could not be asked.");
    }

    private record Client(List<Object> received) implements Outlet {
        @Override
        public void send(ObjectNode message) {
            received.add(message);
        }

        @Override
        public void beat() {}

        @Override
        public void finish(Reply reply) {
            received.add(reply);
        }

        @Override
        public void abandon() {}

        @Override
        public boolean isClosed() {
            return false;
        }
    }
}
