package dev.sepia.core.blueprint;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.binding.Delivery;
import dev.sepia.core.binding.Subject;
import dev.sepia.core.binding.Terms;
import dev.sepia.core.declaration.InterfaceSpec;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.json.Fields;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A binding that a blueprint asks for. It has a {@code subjectRef}, or a {@code subject} that is yet to become one. */
public record BindingProposal(
        String key,
        @Nullable Subject subjectRef,
        @Nullable Placeholder subject,
        List<String> permissions,
        Delivery delivery) {
    private static final String INSTALLER = "installing_principal";

    public record Placeholder(String source) {}

    BindingProposal accepted(String field, PrincipalId installer, InterfaceSpec spec) {
        if ((subject == null) == (subjectRef == null)) {
            throw Fields.invalid(field, "must have exactly one of subject and subjectRef");
        }
        if (subject != null && !INSTALLER.equals(subject.source())) {
            throw Fields.invalid(field + ".subject.source", "must be " + INSTALLER);
        }
        Terms terms = new Terms(requireNonNullElse(subjectRef, Subject.of(installer)), permissions, delivery)
                .checked(field + ".");
        terms.delivery().requireSuits(field + ".delivery", spec);
        return new BindingProposal(
                Fields.token(field + ".key", key), terms.subjectRef(), null, terms.permissions(), terms.delivery());
    }

    Terms terms() {
        if (subjectRef == null) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "installer_unknown",
                    "The binding " + key + " does not say who installed the Capsule. Store the InstallConfig again.");
        }
        return new Terms(subjectRef, permissions, delivery);
    }
}
