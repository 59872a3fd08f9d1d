require "glut"
local animate = require "support.animate"
local content = require "support.content"

-- Enough, in fours, for the ball in the middle to be round to within 0.45 pixels, as the toolkit's are.
local radius_pixels = content.RADIUS * 360 / math.tan(math.rad(30)) / math.sqrt(content.eye[2] ^ 2 + content.eye[3] ^ 2)
local slices = 4 * math.ceil(math.pi * math.sqrt(radius_pixels / 0.45) / 4)

animate(function(frame)
  gluLookAt(content.eye[1], content.eye[2], content.eye[3], 0, 0, 0, 0, 1, 0)
  glRotatef(frame, 0, 1, 0)
  for _, item in ipairs(content.items) do
    glPushMatrix()
    glTranslatef(item.x, item.y, item.z)
    glColor3f(item.red, item.green, item.blue)
    if not item.boxes then glutSolidSphere(content.RADIUS, slices, slices // 2) end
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
