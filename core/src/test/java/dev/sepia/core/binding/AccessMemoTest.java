package dev.sepia.core.binding;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import dev.sepia.core.access.WorkspaceId;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

class AccessMemoTest {
    private static final WorkspaceId WORKSPACE = new WorkspaceId("ws_1");

    private final AtomicInteger version = new AtomicInteger();
    private final AccessMemo<String, String> memo =
            new AccessMemo<>(readingTheVersion(JdbcClient.class), String::length);

    @Test
    void anAnswerLastsUntilTheVersionMoves() {
        assertThat(ask("who", () -> List.of("granted"))).containsExactly("granted");
        assertThat(ask("who", List::of)).containsExactly("granted");

        version.incrementAndGet();

        assertThat(ask("who", List::of)).isEmpty();
    }

    @Test
    void rowsThatWereReadJustBeforeARevokeAreNotServedAfterIt() {
        var _ = ask("who", () -> {
            version.incrementAndGet();
            return List.of("granted");
        });

        assertThat(ask("who", List::of)).isEmpty();
    }

    @Test
    void longQuestionsWithEmptyAnswersDoNotPileUp() {
        List<String> questions = IntStream.range(0, 32)
                .mapToObj(number -> number + "x".repeat(1 << 20))
                .toList();
        questions.forEach(question -> ask(question, List::of));

        long kept = questions.stream()
                .filter(question -> ask(question, () -> List.of("again")).isEmpty())
                .count();

        assertThat(kept).isLessThan(8);
    }

    private List<String> ask(String question, Supplier<List<String>> query) {
        return memo.get(WORKSPACE, question, query);
    }

    /** Stands in for each link of the client's chain of calls. */
    private <T> T readingTheVersion(Class<T> link) {
        return Reflection.newProxy(
                link,
                (_, method, _) -> method.getName().equals("list")
                        ? List.of(version.toString())
                        : readingTheVersion(method.getReturnType()));
    }
}
