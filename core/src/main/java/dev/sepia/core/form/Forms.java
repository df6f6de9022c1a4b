package dev.sepia.core.form;

import dev.sepia.core.access.Caller;
import dev.sepia.core.audit.Audit;
import dev.sepia.core.declaration.Declarations;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;
import tools.jackson.databind.JsonNode;

/** The installation's Forms. Operators register and revoke them, and every signed-in Principal may read them. */
@Service
public class Forms {
    private final FormRepository forms;
    private final Declarations declarations;
    private final Audit audit;
    private final ApplicationEventPublisher events;

    Forms(FormRepository forms, Declarations declarations, Audit audit, ApplicationEventPublisher events) {
        this.forms = forms;
        this.declarations = declarations;
        this.audit = audit;
        this.events = events;
    }

    public Form get(FormId id) {
        return forms.find(id).orElseThrow(() -> ErrorCode.NOT_FOUND.exception("There is no such Form."));
    }

    /** Revoked ones too, oldest first. */
    public Page<Form> list(PageRequest page) {
        return page.of(forms.list(page.after(), page.rows()), Form::id);
    }

    @Transactional
    public Form register(Caller caller, @Nullable JsonNode definition, @Nullable String schemaDigest) {
        caller.requireOperator("register a Form");
        Form form = Form.pin(definition, schemaDigest);
        form.verified().check(declarations);
        if (forms.holdInForce(form.kind(), form.definitionVersion()).isPresent()) {
            throw ErrorCode.ALREADY_EXISTS.exception(
                    "The Form %s is registered already. A changed definition needs a new definitionVersion."
                            .formatted(form.ref().key()));
        }
        audit.record(null, caller.principalId(), "form.registered", form.id(), Map.of("formRef", form.ref()));
        return forms.insert(form);
    }

    /** Every Interface that the Form's Resources own or feed stops resolving before this returns. */
    @Transactional
    public Form revoke(Caller caller, FormId id) {
        caller.requireOperator("revoke a Form");
        Form form = get(id);
        if (form.revokedAt() != null) {
            return form;
        }
        Form revoked = forms.update(form.revoke());
        audit.record(null, caller.principalId(), "form.revoked", id, Map.of("formRef", form.ref()));
        events.publishEvent(new FormRevoked(revoked));
        return revoked;
    }

    /** The Form that a host says it implements. It cannot be revoked until the transaction ends. */
    @Transactional(propagation = Propagation.MANDATORY)
    public Form hold(FormRef wanted) {
        Form form = forms.holdInForce(wanted.kind(), wanted.definitionVersion())
                .orElseThrow(() -> unverified(wanted.key()));
        if (!form.schemaDigest().equals(wanted.schemaDigest())) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "form_digest_mismatch",
                    "The operator pinned %s as %s, and the host implements another definition. Give the host the pinned one."
                            .formatted(wanted.key(), form.schemaDigest()));
        }
        return form;
    }

    public void requireKind(String kind) {
        if (!forms.hasKind(kind)) {
            throw unverified(kind);
        }
    }

    private static SepiaException unverified(String form) {
        return ErrorCode.FAILED_PRECONDITION.exception(
                "form_unverified",
                "The Form " + form + " is not registered, or is revoked. An operator can register it.");
    }
}
