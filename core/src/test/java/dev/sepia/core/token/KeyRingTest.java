package dev.sepia.core.token;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.Random;
import org.junit.jupiter.api.Test;

class KeyRingTest {
    @Test
    void wheneverRotationsComeAKeyIsPublishedWellBeforeItSignsAndLongAfter() {
        var random = new Random(4);
        Instant now = Instant.parse("2030-01-01T00:00:00Z");
        KeyRing ring = KeyRing.fresh(now);
        KeyRing.Key first = ring.signing(now);
        for (int round = 0; round < 200; round++) {
            ring = random.nextBoolean() ? ring.rotate(now) : ring;
            Instant soon = now.plus(KeyRing.NOTICE).minusSeconds(1);
            KeyRing later = ring.rotate(now);

            assertThat(ring.published(now)).contains(later.signing(soon));
            assertThat(later.published(now.plus(KeyRing.OVERLAP))).contains(ring.signing(now));
            now = now.plus(Duration.ofMinutes(random.nextBoolean() ? random.nextInt(90) : random.nextInt(3000)));
        }
        assertThat(ring.keys()).doesNotContain(first).hasSizeLessThan(26);
    }
}
