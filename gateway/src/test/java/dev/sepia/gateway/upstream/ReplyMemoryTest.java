package dev.sepia.gateway.upstream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sepia.gateway.upstream.Allowance.Exceeded;
import dev.sepia.gateway.upstream.ReplyMemory.Room;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** No job here has time to wait, so a message that would have to is refused. */
class ReplyMemoryTest {
    private static final int MEBIBYTE = 1 << 20;

    private final ReplyMemory memory = new ReplyMemory(Duration.ZERO);
    private final List<String> cutOff = new ArrayList<>();

    @Test
    void aHostThatStallsLeavesRoomForOthers() throws Exceeded {
        fill("stalled", 4 * MEBIBYTE);
        Room overdrawn = fill("stalled", 16 * MEBIBYTE);

        assertNoRoom("stalled", MEBIBYTE);
        assertRoom("other", 4 * MEBIBYTE);
        overdrawn.free();
        assertRoom("stalled", 16 * MEBIBYTE);
    }

    @Test
    void onlySmallMessagesPassOnceAllHostsTogetherHaveFilledIt() throws Exceeded {
        Room first = fill("first", 4 * MEBIBYTE);
        for (int host = 0; host < 4; host++) {
            fill("host" + host, 4 * MEBIBYTE);
        }

        assertNoRoom("other", MEBIBYTE);
        assertRoom("other", 32 << 10);
        first.free();
        assertRoom("other", MEBIBYTE);
    }

    @Test
    void anOverdrawnMessageIsCutOffOnlyIfItIsUnfinishedAndAnotherWaits() throws Exceeded {
        Room whole = fill("whole", 8 * MEBIBYTE);
        whole.addTokens(1);
        assertNoRoom("waiting", 8 * MEBIBYTE);
        whole.free();
        fill("stalled", 8 * MEBIBYTE);
        assertThat(cutOff).isEmpty();

        assertNoRoom("waiting", 8 * MEBIBYTE);
        assertThat(cutOff).containsExactly("stalled");
    }

    @Test
    void aJobNeverWaitsForItself() throws Exceeded {
        var job = new Allowance(Duration.ZERO, 16);
        memory.room("host", job, () -> {}).add(8 * MEBIBYTE);

        assertThatCode(() -> memory.room("host", job, () -> {}).add(8 * MEBIBYTE))
                .doesNotThrowAnyException();
    }

    private Room fill(String host, int bytes) throws Exceeded {
        Room room = memory.room(host, new Allowance(Duration.ZERO, 16), () -> cutOff.add(host));
        room.add(bytes);
        return room;
    }

    private void assertRoom(String host, int bytes) {
        assertThatCode(() -> fill(host, bytes)).doesNotThrowAnyException();
    }

    private void assertNoRoom(String host, int bytes) {
        assertThatThrownBy(() -> fill(host, bytes)).hasMessageContaining("others filled Sepia's memory");
    }
}
