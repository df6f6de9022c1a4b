@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.Literal
@import dev.sepia.api.console.Section
@import dev.sepia.api.console.Words
@import dev.sepia.api.console.tool.Answer
@import dev.sepia.api.console.tool.ToolForm
@import tools.jackson.databind.JsonNode
@param Frame frame
@param String name
@param JsonNode definition
@param ToolForm form
@param Answer answer = null
@template.console.page(frame = frame, section = Section.TOOLS, title = name, trail = @`<a href="${frame.url("/tools")}">Tools</a>`,
    actions = @`@template.console.tool.hints(definition)`, content = @`
  <p class="written narrow">${Words.visible(definition.path("description").stringValue(""))}</p>
  <div class="columns">
    <section class="card">
      <h2>Try it</h2>
      @template.form(csrf = frame.csrf(), action = frame.url("/tools/" + name + "#result"), content = @`
        @for(var field : form.fields())
          !{String typed = frame.typed(field.parameter());}
          <label>
            ${Words.visible(field.name())} <span class="note">${field.type().isEmpty() ? "JSON" : field.type()}${field.required() ? ", required" : ""}</span>
            @if(field.choices().isEmpty())
              <textarea class="growing" name="${field.parameter()}" rows="1" spellcheck="false">${"\n"}${typed}</textarea>
            @else
              <select name="${field.parameter()}">
                <option value="">Not set</option>
                @for(var choice : field.choices())
                  <option value="${choice.toString()}" selected="${typed.equals(choice.toString())}">${Words.visible(choice.stringValue(choice.toString()))}</option>
                @endfor
              </select>
            @endif
            <small>${Words.visible(field.description())}</small>
          </label>
        @endfor
        <details class="spaced" open="${!frame.typed(ToolForm.OTHERS).isBlank()}">
          <summary>Other arguments</summary>
          <textarea name="${ToolForm.OTHERS}" rows="3" aria-label="Other arguments, as a JSON object" placeholder="{}" spellcheck="false">${frame.typed(ToolForm.OTHERS)}</textarea>
        </details>
        <div class="actions"><button>Call the tool</button><span class="quiet">A real call, made and audited as you.</span></div>
      `)
    </section>
    @if(answer != null)
      <section class="card" id="result">
        <header>
          <h2>Result</h2>
          @template.ui.standing(!answer.confirmation().isEmpty() ? "needs_confirmation" : answer.failed() ? "failed" : "succeeded")
        </header>
        @if(answer.confirmation().isEmpty())
          @for(String text : answer.texts())
            <pre>${text}</pre>
          @endfor
        @else
          <p>
            The tool did not run. <a href="${frame.url("/inbox/calls/" + answer.confirmation())}" target="_blank">This call</a> must be confirmed
            with another sign-in or token than the one you are using. Then call the tool again with the same arguments.
          </p>
        @endif
        <details class="spaced" open="${answer.texts().isEmpty()}"><summary>The whole reply</summary><pre>${answer.whole()}</pre></details>
        <a href="${frame.url("/audit/calls/" + answer.call())}">Trace this call</a>
      </section>
    @endif
  </div>
  <details><summary>The whole definition</summary><pre>${Literal.json(definition)}</pre></details>
`)
