package dev.sepia.api.form;

import dev.sepia.api.web.Creation;
import dev.sepia.core.access.Caller;
import dev.sepia.core.form.Form;
import dev.sepia.core.form.FormId;
import dev.sepia.core.form.FormRef;
import dev.sepia.core.form.Forms;
import dev.sepia.core.json.Json;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
@RequestMapping("/api/v1/forms")
@Tag(name = "Forms")
class FormController {
    private final Forms forms;

    FormController(Forms forms) {
        this.forms = forms;
    }

    record NewForm(@Nullable JsonNode definition, @Nullable String schemaDigest) {}

    record FormView(
            FormId id,
            FormRef formRef,
            @Nullable JsonNode definition,
            Instant createdAt,
            @Nullable Instant revokedAt) {
        static FormView brief(Form form) {
            return new FormView(form.id(), form.ref(), null, form.createdAt(), form.revokedAt());
        }
    }

    record FormReply(FormView form) {}

    record FormList(List<FormView> forms, @Nullable String nextCursor) {}

    @PostMapping
    @Operation(summary = "Register a Form Definition under the digest that it must have (operator)")
    ResponseEntity<FormReply> registerForm(Caller caller, @RequestBody NewForm body, Creation creation) {
        FormId id = creation.once(
                body,
                FormId::new,
                () -> forms.register(caller, body.definition(), body.schemaDigest())
                        .id());
        return creation.reply(getForm(id));
    }

    @GetMapping
    @Operation(summary = "List Forms, without their definitions")
    FormList listForms(PageRequest request) {
        Page<FormView> page = forms.list(request).map(FormView::brief);
        return new FormList(page.items(), page.nextCursor());
    }

    @GetMapping("/{id}")
    @Operation(summary = "Read a Form and its definition")
    FormReply getForm(@PathVariable FormId id) {
        Form form = forms.get(id);
        JsonNode definition = Json.MAPPER.readTree(form.definition());
        return new FormReply(new FormView(id, form.ref(), definition, form.createdAt(), form.revokedAt()));
    }

    @DeleteMapping("/{id}")
    @Operation(summary = "Revoke a Form, which stops the Interfaces of its Resources (operator)")
    FormReply revokeForm(Caller caller, @PathVariable FormId id) {
        return new FormReply(FormView.brief(forms.revoke(caller, id)));
    }
}
