# A team notebook for agents. Apply starts an MCP server on this machine; destroy stops it and keeps the notes.

terraform {
  required_version = ">= 1.6"
}

variable "directory" {
  description = "Where the notes and the server's log are kept."
  type        = string

  validation {
    condition     = startswith(var.directory, "/")
    error_message = "The directory must be an absolute path."
  }
}

variable "port" {
  description = "The loopback port that the server listens on."
  type        = number
  default     = 7411

  validation {
    condition     = var.port >= 1024 && var.port <= 65535 && floor(var.port) == var.port
    error_message = "The port must be a whole number from 1024 to 65535."
  }
}

resource "terraform_data" "server" {
  triggers_replace = {
    directory = var.directory
    port      = var.port
    program   = filesha256("${path.module}/server.mjs")
  }

  provisioner "local-exec" {
    interpreter = ["node", "${path.module}/service.mjs"]
    command     = "start"
    environment = { NOTES_DIRECTORY = var.directory, NOTES_PORT = var.port }
  }

  provisioner "local-exec" {
    when        = destroy
    interpreter = ["node", "${path.module}/service.mjs"]
    command     = "stop"
    environment = { NOTES_DIRECTORY = self.triggers_replace.directory, NOTES_PORT = self.triggers_replace.port }
  }
}

output "mcp_url" {
  description = "The server's Streamable HTTP endpoint."
  value       = "http://127.0.0.1:${var.port}/mcp"
  depends_on  = [terraform_data.server]
}
