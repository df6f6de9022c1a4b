package dev.sepia.core.secret;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Base64;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SecretMaskTest {
    @Test
    void masksASecretInEachOfItsForms() {
        SecretMask mask = SecretMask.of(Set.of("p@ss \"w<rd\"", "abc"));

        assertThat(mask.mask("a p@ss \"w<rd\" b p@ss \\\"w\\u003crd\\\" c p%40ss+%22w%3Crd%22 abc"))
                .isEqualTo("a *** b *** c *** abc");
    }

    @Test
    void masksBase64WhereverTheSecretStarts() {
        SecretMask mask = SecretMask.of(Set.of("correct-horse-battery"));

        for (String before : List.of("", "a", "ab", "user:")) {
            String encoded = Base64.getEncoder().encodeToString((before + "correct-horse-battery!").getBytes(UTF_8));
            assertThat(mask.mask(encoded)).contains("***").hasSizeLessThan(18);
        }
    }

    @Test
    void masksALongSecretWholeAndLineByLine() {
        String key = "first line " + "k".repeat(500) + "\r\n  second line\r\n}";
        SecretMask mask = SecretMask.of(Set.of(key));

        assertThat(mask.mask("<" + key + ">")).isEqualTo("<***>");
        assertThat(mask.mask("out: second line }")).isEqualTo("out: *** }");
    }

    @Test
    void coversExactlyWhatAPlainSearchFinds() {
        Random random = new Random(7);
        for (int round = 0; round < 500; round++) {
            Set<String> patterns = Stream.generate(() -> letters(random, 1 + random.nextInt(6)))
                    .limit(4)
                    .collect(Collectors.toSet());
            String text = letters(random, 60);
            BitSet expected = new BitSet();
            for (String pattern : patterns) {
                for (int at = text.indexOf(pattern); at >= 0; at = text.indexOf(pattern, at + 1)) {
                    expected.set(at, at + pattern.length());
                }
            }

            assertThat(new PatternSearch(patterns).covered(text))
                    .as("%s in %s", patterns, text)
                    .isEqualTo(expected);
        }
    }

    private static String letters(Random random, int length) {
        return random.ints(length, 'a', 'd').mapToObj(Character::toString).collect(Collectors.joining());
    }
}
