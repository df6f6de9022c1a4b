package dev.sepia.core.token;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.KeyUse;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The signing keys, oldest first. A key is published before it signs, and stays published after it has stopped. */
record KeyRing(List<Key> keys) {
    /** Longer than a verifier should cache the published keys. */
    static final Duration NOTICE = Duration.ofHours(1);

    /** Longer than any token lives. */
    static final Duration OVERLAP = Duration.ofDays(1);

    record Key(String privateJwk, Instant signsFrom) {
        static Key generate(Instant signsFrom) {
            try {
                ECKey key = new ECKeyGenerator(Curve.P_256)
                        .keyUse(KeyUse.SIGNATURE)
                        .algorithm(JWSAlgorithm.ES256)
                        .keyIDFromThumbprint(true)
                        .generate();
                return new Key(key.toJSONString(), signsFrom);
            } catch (JOSEException failure) {
                throw new IllegalStateException(failure);
            }
        }

        ECKey jwk() {
            try {
                return ECKey.parse(privateJwk);
            } catch (ParseException failure) {
                throw new IllegalStateException("A stored signing key is not a JWK", failure);
            }
        }

        @Override
        public String toString() {
            return "Key[signsFrom=" + signsFrom + "]";
        }
    }

    static KeyRing fresh(Instant now) {
        return new KeyRing(List.of(Key.generate(now)));
    }

    /** Adds a successor, unless one is waiting already. */
    KeyRing rotate(Instant now) {
        return signing(now).equals(keys.getLast())
                ? new KeyRing(Stream.concat(published(now).stream(), Stream.of(Key.generate(now.plus(NOTICE))))
                        .toList())
                : this;
    }

    Key signing(Instant now) {
        return keys.reversed().stream()
                .filter(key -> !key.signsFrom().isAfter(now))
                .findFirst()
                .orElse(keys.getFirst());
    }

    List<Key> published(Instant now) {
        return IntStream.range(0, keys.size())
                .filter(index -> index == keys.size() - 1
                        || keys.get(index + 1).signsFrom().plus(OVERLAP).isAfter(now))
                .mapToObj(keys::get)
                .toList();
    }
}
