require "glut"
local animate = require "support.animate"
local content = require "support.content"

animate(function(frame)
  gluLookAt(content.eye[1], content.eye[2], content.eye[3], 0, 0, 0, 0, 1, 0)
  glRotatef(frame, 0, 1, 0)
  for _, item in ipairs(content.items) do
    glPushMatrix()
    glTranslatef(item.x, item.y, item.z)
    glColor3f(item.red, item.green, item.blue)
    if not item.boxes then glutSolidSphere(content.RADIUS, 16, 12) end
    for i = 1, item.boxes and #item.boxes or 0 do
      local box = item.boxes[i]
      glPushMatrix()
      glTranslatef(box[1], box[2], box[3])
      glScalef(box[4], box[5], box[6])
      glutSolidCube(1)
      glPopMatrix()
    end
    glPopMatrix()
  end
end, 200, { GL_LIGHTING, GL_LIGHT0, GL_COLOR_MATERIAL, GL_NORMALIZE })
