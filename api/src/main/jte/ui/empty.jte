@param String title
@param gg.jte.Content content
<div class="empty">
  <h2>${title}</h2>
  ${content}
</div>
