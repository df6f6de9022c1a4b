package dev.sepia.core.form;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.json.Fields;
import dev.sepia.core.json.Json;
import java.io.IOException;
import java.time.Instant;
import org.erdtman.jcs.JsonCanonicalizer;
import org.jspecify.annotations.Nullable;
import org.springframework.data.annotation.Id;
import tools.jackson.databind.JsonNode;

/**
 * A registered Form.
 *
 * @param definition in canonical form, so that what Sepia acts on is the very text that the digest covers
 */
public record Form(
        @Id FormId id,
        String kind,
        String definitionVersion,
        String schemaDigest,
        String definition,
        Instant createdAt,
        @Nullable Instant revokedAt) {

    private static final int MAXIMUM_KIBIBYTES = 512;

    /** Refuses a definition that does not have the pinned digest, or does not pass its schema. */
    static Form pin(@Nullable JsonNode written, @Nullable String pinned) {
        String digest = FormRef.checkedDigest("schemaDigest", pinned);
        String canonical = canonical(Fields.json("definition", written, MAXIMUM_KIBIBYTES));
        if (!digestOf(canonical).equals(digest)) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "form_digest_mismatch",
                    "The definition's digest is %s, which is not schemaDigest. Get both from the Form's publisher again."
                            .formatted(digestOf(canonical)));
        }
        JsonNode definition = Json.MAPPER.readTree(canonical);
        Schemas.requireDefinition(definition);
        return new Form(
                FormId.next(),
                definition.get("kind").asString(),
                definition.get("definitionVersion").asString(),
                digest,
                canonical,
                Instant.now(),
                null);
    }

    public FormRef ref() {
        return new FormRef(FormRef.API_VERSION, kind, definitionVersion, schemaDigest);
    }

    /** The only way to the definition's rules, so none is ever applied without the digest being checked again. */
    public FormDefinition verified() {
        if (!digestOf(definition).equals(schemaDigest)) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "form_altered",
                    "The stored Form %s no longer has its pinned digest. An operator must revoke it and register it again."
                            .formatted(ref().key()));
        }
        return Json.MAPPER.readValue(definition, FormDefinition.class);
    }

    Form revoke() {
        return new Form(id, kind, definitionVersion, schemaDigest, definition, createdAt, Instant.now());
    }

    private static String canonical(JsonNode definition) {
        try {
            return new JsonCanonicalizer(Json.MAPPER.writeValueAsString(definition)).getEncodedString();
        } catch (IOException _) {
            throw Fields.invalid("definition", "must be a JSON object whose numbers fit in a double");
        }
    }

    private static String digestOf(String canonical) {
        return "sha256:" + Hashing.sha256().hashString(canonical, UTF_8);
    }
}
