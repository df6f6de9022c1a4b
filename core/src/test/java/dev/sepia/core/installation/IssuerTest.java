package dev.sepia.core.installation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IssuerTest {
    @ParameterizedTest
    @ValueSource(strings = {"https://sepia.test", " HTTPS://Sepia.Test/\r\n", "https://sepia.test:443/"})
    void everySpellingOfAnOriginIsOneIssuer(String typed) {
        assertThat(new Issuer(typed).url()).contains("https://sepia.test");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sepia.test", "http://sepia.test", "https://sepia.test/api", "https://me@sepia.test"})
    void anythingElseIsRefused(String typed) {
        assertThatThrownBy(() -> new Issuer(typed)).hasMessageContaining("SEPIA_PUBLIC_URL");
    }
}
