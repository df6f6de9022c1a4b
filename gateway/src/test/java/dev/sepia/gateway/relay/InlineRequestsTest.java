package dev.sepia.gateway.relay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sepia.gateway.protocol.Mcp;
import dev.sepia.gateway.protocol.Reply;
import dev.sepia.gateway.upstream.Peer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class InlineRequestsTest {
    @AutoClose
    private final InlineRequests inline = new InlineRequests();

    private final Conversation conversation = new Conversation();
    private final List<Conversation.Event> passedOn = new CopyOnWriteArrayList<>();

    @Test
    void aSilentRequestIsAttendedToWhileItRunsAndNoLongerOnceItHasReturned() {
        var attended = new CompletableFuture<Void>();

        inline.run(
                conversation,
                _ -> {
                    attended.join();
                    return Reply.empty();
                },
                () -> {
                    attended.complete(null);
                    passOnOne();
                });

        assertThat(passedOn).containsExactly(new Conversation.Ended(Reply.empty()));
    }

    @Test
    void aRequestWhoseQuestionCannotBePassedOnIsCancelled() {
        Function<Peer, Reply> asking = peer -> {
            CompletableFuture.anyOf(peer.ask(Mcp.object()), peer.cancellation()).join();
            return Reply.empty();
        };

        assertThatThrownBy(() -> inline.run(conversation, asking, () -> {
                    throw new IllegalStateException("no database");
                }))
                .hasMessage("no database");
    }

    @Test
    void anErrorInTheWorkIsReportedWithItsCause() {
        var overflow = new StackOverflowError();

        inline.run(
                conversation,
                _ -> {
                    throw overflow;
                },
                this::passOnOne);

        assertThat(passedOn)
                .singleElement()
                .isInstanceOfSatisfying(
                        Conversation.Broke.class,
                        broke -> assertThat(broke.failure()).cause().isSameAs(overflow));
    }

    private void passOnOne() throws InterruptedException {
        passedOn.add(conversation.next(Duration.ofSeconds(20)));
    }
}
