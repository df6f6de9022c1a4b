package dev.sepia.core.form;

import dev.sepia.core.json.Fields;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One exact Form. The digest is the SHA-256 of its definition in the canonical form of RFC 8785. */
public record FormRef(@Nullable String apiVersion, String kind, String definitionVersion, String schemaDigest) {
    static final String API_VERSION = "forms.takoform.com/v1alpha1";

    private static final Pattern DIGEST = Pattern.compile("(?:sha256:)?([0-9a-f]{64})");

    public FormRef checked(String field) {
        if (apiVersion != null && !apiVersion.equals(API_VERSION)) {
            throw Fields.invalid(field + ".apiVersion", "must be " + API_VERSION);
        }
        return new FormRef(
                API_VERSION,
                Fields.token(field + ".kind", kind),
                Fields.token(field + ".definitionVersion", definitionVersion),
                checkedDigest(field + ".schemaDigest", schemaDigest));
    }

    public String key() {
        return kind + "@" + definitionVersion;
    }

    static String checkedDigest(String field, @Nullable String typed) {
        Matcher digest = DIGEST.matcher(Fields.token(field, typed).toLowerCase(Locale.ROOT));
        if (!digest.matches()) {
            throw Fields.invalid(field, "must be sha256: and then 64 hex digits");
        }
        return "sha256:" + digest.group(1);
    }
}
